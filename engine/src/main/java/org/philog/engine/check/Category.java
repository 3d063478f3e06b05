package org.philog.engine.check;

/** What a name stands for. Each category has names of its own. */
public enum Category {
  RELATION,
  TYPE,
  BRANCH,
  COMPONENT,
  INSTANCE,
  FUNCTOR
}
