/** Questions about a module that stays loaded: the shell, proofs and watching. */
@NullMarked
package org.philog.cli.shell;

import org.jspecify.annotations.NullMarked;
