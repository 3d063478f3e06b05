package org.philog.engine.syntax;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.philog.engine.core.Location;
import org.philog.engine.source.Diagnostic;
import org.philog.engine.source.Diagnostics;
import org.philog.engine.source.Suggestions;
import org.philog.engine.syntax.Statement.ComponentUse;
import org.philog.engine.syntax.Statement.Name;
import org.philog.engine.syntax.Token.Sort;

/** Reads statements. After an error it goes on at the next one, so that all errors are found. */
public final class Parser {
  private final Cursor in;
  private final Diagnostics diagnostics;
  private final LoneVariables lone;
  private final BodyParser bodies;
  private final DeclarationParser declarations;

  Parser(List<Token> tokens, Diagnostics diagnostics, LoneVariables lone) {
    this.in = new Cursor(tokens);
    this.diagnostics = diagnostics;
    this.lone = lone;
    this.bodies = new BodyParser(in, lone);
    this.declarations = new DeclarationParser(in);
  }

  /** Reads a slice of a file, which starts at {@code line}, without preprocessing. */
  public static List<Statement> slice(
      String file, byte[] utf8, int from, int to, int line, Diagnostics diagnostics) {
    List<Token> tokens = Lexer.read(file, utf8, from, to, line);
    LoneVariables lone = new LoneVariables(Map.of(file, tokens), diagnostics);
    return new Parser(tokens, diagnostics, lone).statements(false);
  }

  /** Reads a body, with or without a full stop, and gives its alternatives. */
  List<List<Condition>> goal() {
    try {
      Location start = in.peek().location();
      List<List<Condition>> alternatives = bodies.goal();
      in.accept(".");
      if (!in.atEnd()) {
        throw in.expected("',' or the end of the goal");
      }
      lone.endRule(start, in.peek().location());
      return alternatives;
    } catch (SyntaxError e) {
      e.reportTo(diagnostics);
      return List.of();
    }
  }

  List<Statement> statements(boolean inComponent) {
    List<Statement> statements = new ArrayList<>();
    int depth = in.depth();
    while (true) {
      String doc = in.peek().doc();
      in.annotations("@!");
      Set<String> marks = in.annotations("@");
      if (in.atEnd() || (inComponent && in.sees("}"))) {
        return statements;
      }
      int start = in.position();
      try {
        if (in.peek().sort() == Sort.DIRECTIVE) {
          directive(doc.isEmpty() ? in.peek().doc() : doc, marks, inComponent, statements);
        } else {
          clause(statements);
        }
      } catch (SyntaxError e) {
        e.reportTo(diagnostics);
        in.ascendTo(depth);
        recover(start, inComponent);
      }
    }
  }

  private void recover(int start, boolean inComponent) {
    if (in.position() == start) {
      in.next();
    }
    while (!in.atEnd() && (in.peek().sort() != Sort.DIRECTIVE || in.sees(".plan"))) {
      if (inComponent && in.sees("}") && in.peek().startsLine()) {
        return;
      }
      if (in.next().is(".") && in.peek().startsLine() && !in.sees(".plan")) {
        return;
      }
    }
  }

  private void directive(String doc, Set<String> marks, boolean inComponent, List<Statement> into) {
    Token directive = in.next();
    switch (directive.text()) {
      case ".decl" -> declarations.relations(doc, marks, into);
      case ".type", ".symbol_type" -> into.add(declarations.type("symbol"));
      case ".number_type" -> into.add(declarations.type("number"));
      case ".functor" -> into.add(declarations.functor());
      case ".input", ".output", ".printsize", ".limitsize" ->
          transfers(directive.text().substring(1), into);
      case ".comp" -> into.add(component());
      case ".init" -> into.add(instance());
      case ".lattice" -> into.add(lattice());
      case ".pragma" -> {
        String key = in.take(Sort.STRING, "a quoted option");
        String value = in.peek().sort() == Sort.STRING ? in.next().text() : "";
        into.add(new Statement.Pragma(key, value, directive.location()));
      }
      default -> {
        if (!inComponent || !directive.is(".override")) {
          throw new SyntaxError(directive.location(), directive.text() + " cannot stand here");
        }
        Name name = in.name("a relation's name");
        into.add(new Statement.Overriding(name.text(), name.location()));
      }
    }
  }

  private void clause(List<Statement> into) {
    if (in.sees(".") && in.peek(1).isWord() && !in.peek(1).afterSpace()) {
      String name = "." + in.peek(1).text();
      throw new SyntaxError(
          Diagnostic.error(in.peek().location(), "unknown directive " + name)
              .suggesting(Suggestions.nearest(name, Lexer.DIRECTIVES)));
    }
    Location start = in.peek().location();
    bodies.startRule();
    List<Condition.Atom> heads = new ArrayList<>();
    do {
      in.annotations("@");
      heads.add(bodies.atom(false));
    } while (in.accept(","));
    if (heads.size() == 1 && in.accept(".")) {
      into.add(new Statement.Clause(heads.get(0), null, List.of()));
      return;
    }
    Condition.Atom dominating = heads.size() == 1 && in.accept("<=") ? bodies.atom(false) : null;
    if (!in.accept(":-")) {
      throw in.expected(heads.size() == 1 && dominating == null ? "'.' or ':-'" : "':-'");
    }
    in.annotations("@!");
    if (dominating == null) {
      lone.excuseHeads();
    }
    List<List<Condition>> alternatives = bodies.body();
    Location end = in.peek().location();
    if (!in.accept(".")) {
      throw in.expected("',' or '.'");
    }
    lone.endRule(start, end);
    if (in.accept(".plan")) {
      skipPlan();
    }
    for (Condition.Atom head : heads) {
      for (List<Condition> body : alternatives) {
        into.add(new Statement.Clause(head, dominating, body));
      }
    }
  }

  /** The engine orders joins itself, so a plan need only be well formed. */
  private void skipPlan() {
    do {
      in.take(Sort.NUMERAL, "a number");
      in.expect(":");
      in.expect("(");
      if (!in.accept(")")) {
        do {
          in.take(Sort.NUMERAL, "a number");
        } while (in.continuesUntil(")"));
      }
    } while (in.accept(","));
  }

  private void transfers(String action, List<Statement> into) {
    List<Name> relations = new ArrayList<>();
    do {
      relations.add(in.qualifiedName("a relation's name"));
    } while (in.accept(","));
    Map<String, String> options = new LinkedHashMap<>();
    if (in.accept("(") && !in.accept(")")) {
      do {
        String key = in.take(Sort.NAME, "an option's name");
        in.expect("=");
        Token value = in.peek();
        if (!value.isWord() && value.sort() != Sort.STRING && value.sort() != Sort.NUMERAL) {
          throw in.expected("an option's value");
        }
        options.put(key, in.next().text());
      } while (in.continuesUntil(")"));
    }
    for (Name relation : relations) {
      into.add(new Statement.Directive(action, relation.text(), options, relation.location()));
    }
  }

  private Statement component() {
    ComponentUse signature = componentUse();
    List<ComponentUse> bases = new ArrayList<>();
    while (in.accept(":") || in.accept(",")) {
      bases.add(componentUse());
    }
    in.expect("{");
    int outer = in.depth();
    in.descend();
    List<Statement> body = statements(true);
    in.ascendTo(outer);
    if (!in.accept("}")) {
      diagnostics.error(signature.location(), "this component has no closing }");
    }
    return new Statement.Component(signature, bases, body, signature.location());
  }

  private Statement instance() {
    Name name = in.name("an instance's name");
    in.expect("=");
    return new Statement.Instance(name.text(), componentUse(), name.location());
  }

  private ComponentUse componentUse() {
    Name name = in.qualifiedName("a component's name");
    List<String> arguments = new ArrayList<>();
    if (in.accept("<")) {
      do {
        arguments.add(in.qualifiedName("a type or component").text());
      } while (in.continuesUntil(">"));
    }
    return new ComponentUse(name.text(), arguments, name.location());
  }

  private Statement lattice() {
    Name type = in.name("a type");
    in.expect("<");
    in.expect(">");
    in.expect("{");
    Map<String, Expr> operators = new HashMap<>();
    do {
      Name operator = in.name("Bottom, Top, Lub, Glb or Leq");
      if (!List.of("Bottom", "Top", "Lub", "Glb", "Leq").contains(operator.text())) {
        throw new SyntaxError(operator.location(), "expected Bottom, Top, Lub, Glb or Leq");
      }
      in.expect("->");
      operators.put(operator.text(), bodies.expression());
    } while (in.continuesUntil("}"));
    return new Statement.Lattice(type.text(), operators, type.location());
  }
}
