package org.philog.proof.encode;

import java.util.ArrayList;
import java.util.List;
import org.philog.ir.Argument;
import org.philog.ir.DataLayout;
import org.philog.ir.Function;
import org.philog.ir.Type;
import org.philog.proof.smt.Term;
import org.philog.proof.smt.Terms;
import org.philog.proof.smt.Undecided;
import org.philog.proof.smt.Variable;

/** What the source and the target share: their arguments, memory at entry, and what calls do. */
final class World {
  /** A lane of an argument, as the caller gives it. */
  record Input(Type type, Lane lane, Term isUndef) {}

  final Terms terms = new Terms();
  final List<Doubt> doubts = new ArrayList<>();
  final List<List<Input>> arguments = new ArrayList<>();
  final DataLayout layout;
  final Shapes shapes;
  final Allocations allocations;
  final Undefs undefs;

  World(Function source, Function target, Undefs undefs) {
    this.undefs = undefs;
    layout = source.module().dataLayout();
    shapes = new Shapes(layout);
    allocations = new Allocations(terms, layout, source, target);
    for (Argument argument : source.arguments()) {
      List<Input> lanes = new ArrayList<>();
      for (Shapes.Part part : shapes.parts(argument.type())) {
        lanes.add(input(argument, part.type(), origin(argument.index(), lanes.size())));
      }
      arguments.add(lanes);
    }
  }

  static String origin(int argument, int lane) {
    return "argument " + argument + "." + lane;
  }

  private Input input(Argument argument, Type type, String origin) {
    // For other inputs the source is undefined, so they need no proof.
    boolean isDefined =
        argument.attributes().has("noundef") || argument.attributes().has("dereferenceable");
    Term no = terms.truth(false);
    Term bits = unknown(shapes.width(type), origin + " value");
    Lane lane = new Lane(bits, isDefined ? no : unknown(Term.BOOLEAN, "poison"));
    if (type.isPointer()) {
      if (argument.index() + 1 >= 1 << Lane.ARGUMENT_BITS) {
        throw Undecided.notModelled("a pointer after the first 255 arguments");
      }
      Term object = Allocations.outside(unknown(Lane.OBJECT_BITS, "object"));
      lane = pointer(lane, object, argument.index() + 1);
    }
    boolean mayBeUndef = !isDefined && undefs != Undefs.NOWHERE;
    return new Input(type, lane, mayBeUndef ? unknown(Term.BOOLEAN, "is undef") : no);
  }

  /** A pointer from elsewhere, which has no object if it is null. */
  Lane pointer(Lane address, Term object, int argument) {
    Term low = object.extract(0, Lane.OBJECT_BITS - 1);
    Term isNull = address.bits().eq(0);
    // The top bit stays apart, so that it folds where it is known.
    Term top = object.extract(Lane.OBJECT_BITS - 1, 1);
    Term own = isNull.select(top.constant(0), top).concat(isNull.select(low.constant(0), low));
    Term provenance = terms.constant(Lane.ARGUMENT_BITS, argument).concat(own);
    return new Lane(address.bits(), address.poison(), provenance);
  }

  Term unknown(int width, String origin) {
    return terms.variable(width, new Variable(false, false, origin));
  }

  /** Whether a byte of memory or the result of a call is {@code undef}. */
  Term isUndef(String function, Term... place) {
    return undefs == Undefs.EVERYWHERE
        ? terms.function(function, Term.BOOLEAN, place)
        : terms.truth(false);
  }
}
