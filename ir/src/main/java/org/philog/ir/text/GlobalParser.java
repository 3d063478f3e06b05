package org.philog.ir.text;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.philog.ir.Attachment;
import org.philog.ir.Attribute;
import org.philog.ir.AttributeSet;
import org.philog.ir.Constant;
import org.philog.ir.Function;
import org.philog.ir.GlobalAlias;
import org.philog.ir.GlobalValue;
import org.philog.ir.GlobalVariable;
import org.philog.ir.Linkage;
import org.philog.ir.Opcode;
import org.philog.ir.PointerType;
import org.philog.ir.SourceText;
import org.philog.ir.Type;

/**
 * Parses the headers of functions, variables and aliases. A constant in one may name a global that
 * comes later, so it is passed over now and parsed by {@link #parseConstants}.
 */
final class GlobalParser {
  private static final Set<String> QUALIFIERS =
      Set.of(
          "dso_local",
          "dso_preemptable",
          "default",
          "hidden",
          "protected",
          "dllimport",
          "dllexport",
          "thread_local",
          "unnamed_addr",
          "local_unnamed_addr",
          "externally_initialized");
  private static final Set<String> PROPERTIES =
      Set.of("section", "partition", "comdat", "gc", "align");

  /** A constant still to be parsed; a null type stands for an expression that gives its own. */
  private record Postponed(GlobalValue user, String keyword, @Nullable Type type, int offset) {}

  final List<BodyParser.Body> bodies = new ArrayList<>();

  private final ValueParser values;
  private final Lexer in;
  private final TypeParser types;
  private final AttributeParser attributes;
  private final Reading reading;
  private final Skimmer skimmer;
  private final Map<String, Linkage> linkages = new HashMap<>();
  private final List<Postponed> postponed = new ArrayList<>();
  private long nextNumber;

  /** The name of the global being parsed: its spelling, or null and its number. */
  private @Nullable String spelling;

  private int number;

  GlobalParser(ValueParser values, Skimmer skimmer) {
    this.values = values;
    this.skimmer = skimmer;
    in = values.in;
    types = values.types;
    attributes = values.attributes;
    reading = values.reading;
    for (Linkage linkage : Linkage.values()) {
      linkages.put(linkage.keyword(), linkage);
    }
  }

  private void name() {
    if (in.token != Lexer.GLOBAL) {
      throw in.expected("a name that begins with '@'");
    }
    if (in.number != -2 && values.constants.findGlobal() != null) {
      throw new SyntaxError(in.start, "@" + types.spelling() + " is defined twice");
    }
    spelling = in.number == -1 ? in.word.text : null;
    if (spelling == null) {
      number = (int) (in.number >= 0 ? in.number : nextNumber);
      nextNumber = Math.max(nextNumber, number + 1L);
    }
    in.next();
  }

  private @Nullable Linkage linkage() {
    Linkage linkage = in.token == Lexer.WORD ? linkages.get(in.word.text) : null;
    if (linkage != null) {
      in.next();
    }
    return linkage;
  }

  private void qualifiers(List<Attribute> into) {
    while (in.token == Lexer.WORD && QUALIFIERS.contains(in.word.text)) {
      into.add(attributes.attribute());
    }
  }

  private void add(
      GlobalValue global,
      @Nullable Linkage linkage,
      List<Attribute> qualifiers,
      List<Attribute> properties,
      int start) {
    global.setSpelling(spelling, number);
    global.setLinkage(linkage == null ? Linkage.EXTERNAL : linkage);
    global.setQualifiers(new AttributeSet(qualifiers, List.of()));
    global.setProperties(new AttributeSet(properties, List.of()));
    global.markRead(start, in.previousEnd);
    reading.module.addSpelt(global);
    reading.addSpan(new SourceText.Span(start, in.previousEnd, global, null, null));
  }

  private void postpone(GlobalValue user, String keyword, @Nullable Type type) {
    postponed.add(new Postponed(user, keyword, type, in.start));
    values.constants.skip();
  }

  void parseConstants() {
    for (Postponed later : postponed) {
      in.seek(later.offset);
      Constant constant =
          later.type == null
              ? values.constants.expression()
              : values.constants.constant(later.type);
      if (later.user instanceof GlobalVariable variable) {
        variable.setInitializer(constant);
      } else if (later.user instanceof GlobalAlias alias) {
        alias.setTarget(constant);
      } else {
        ((Function) later.user).addOperand(later.keyword, constant);
      }
    }
  }

  void variableOrAlias() {
    int start = in.start;
    name();
    in.expect('=');
    Linkage linkage = linkage();
    List<Attribute> qualifiers = new ArrayList<>();
    qualifiers(qualifiers);
    int addressSpace = types.addressSpace(0);
    qualifiers(qualifiers);
    GlobalValue global =
        in.at("alias") || in.at("ifunc") ? alias() : variable(linkage, addressSpace);
    List<Attribute> properties = new ArrayList<>();
    List<Attachment> attachments = new ArrayList<>();
    while (in.accept(',')) {
      if (in.token == Lexer.METADATA_NAME) {
        String kind = in.word.text;
        in.next();
        attachments.add(0, new Attachment(kind, values.node(), null));
      } else {
        properties.add(attributes.attribute());
      }
    }
    for (Attachment attachment : attachments) {
      global.setAttachments(
          new Attachment(attachment.kind(), attachment.node(), global.attachments()));
    }
    if (global instanceof GlobalVariable variable) {
      variable.setAttributes(attributes.trailingAttributes());
    }
    add(global, linkage, qualifiers, properties, start);
  }

  private GlobalValue variable(@Nullable Linkage linkage, int addressSpace) {
    boolean constant = in.accept("constant");
    if (!constant && !in.accept("global")) {
      throw in.expected("'global', 'constant', 'alias' or 'ifunc'");
    }
    GlobalVariable variable = new GlobalVariable(types.valueType(), addressSpace);
    variable.setConstant(constant);
    if (linkage != Linkage.EXTERNAL && linkage != Linkage.EXTERN_WEAK) {
      postpone(variable, "", variable.valueType());
    }
    return variable;
  }

  private GlobalValue alias() {
    boolean indirect = in.take().equals("ifunc");
    Type valueType = types.type();
    in.expect(',');
    Type written = types.atType() ? types.type() : null;
    int start = in.start;
    if (!((written != null ? written : typeOfAddress()) instanceof PointerType pointer)) {
      throw new SyntaxError(start, "an alias must stand for a pointer");
    }
    GlobalAlias alias = new GlobalAlias(valueType, pointer.addressSpace(), indirect);
    in.seek(start);
    postpone(alias, "", written);
    return alias;
  }

  /** A type in the address space of the cast or getelementptr here. */
  private Type typeOfAddress() {
    Opcode opcode = in.token == Lexer.WORD ? in.word.opcode : null;
    if (opcode == null) {
      throw in.expected("a type");
    }
    in.next();
    in.flags(ConstantParser.OPERATION_FLAGS);
    if (in.accept("inrange")) {
      in.skipBrackets();
    }
    in.expect('(');
    types.type();
    if (opcode.isCast()) {
      values.constants.skip();
      in.expect("to");
    } else {
      in.expect(',');
    }
    return types.type();
  }

  void function() {
    int start = in.start;
    boolean defined = in.at("define");
    in.next();
    Attachment attachments = values.attachments(false);
    Linkage linkage = linkage();
    List<Attribute> qualifiers = new ArrayList<>();
    qualifiers(qualifiers);
    String convention = attributes.callingConvention();
    AttributeSet resultAttributes = attributes.attributes();
    Type result = types.type();
    name();
    List<Type> parameters = new ArrayList<>();
    List<AttributeSet> parameterAttributes = new ArrayList<>();
    List<Integer> nameOffsets = new ArrayList<>();
    boolean variadic = parameters(parameters, parameterAttributes, nameOffsets);
    qualifiers(qualifiers);
    Function function =
        new Function(
            result.types().function(result, parameters, variadic),
            types.addressSpace(reading.layout.programAddressSpace()));
    function.setCallingConvention(convention);
    function.setResultAttributes(resultAttributes);
    int[] argumentOffsets = new int[parameters.size()];
    for (int i = 0; i < argumentOffsets.length; i++) {
      function.argument(i).setAttributes(parameterAttributes.get(i));
      function.argument(i).setSpelling(null, i);
      argumentOffsets[i] = nameOffsets.get(i);
    }
    List<Attribute> properties = afterParameters(function);
    function.setAttachments(defined ? values.attachments(false) : attachments);
    if (defined) {
      skipBody(new BodyParser.Body(function, argumentOffsets, in.start), start);
    }
    add(function, linkage, qualifiers, properties, start);
  }

  private boolean parameters(
      List<Type> parameters, List<AttributeSet> parameterAttributes, List<Integer> nameOffsets) {
    boolean variadic = false;
    in.expect('(');
    if (in.token != ')') {
      do {
        variadic = in.accept(Lexer.ELLIPSIS);
        if (!variadic) {
          parameters.add(types.valueType());
          parameterAttributes.add(attributes.attributes());
          nameOffsets.add(in.token == Lexer.LOCAL ? in.start : -1);
          in.accept(Lexer.LOCAL);
        }
      } while (!variadic && in.accept(','));
    }
    in.expect(')');
    return variadic;
  }

  /** Sets the function's attributes and operands, and gives its properties. */
  private List<Attribute> afterParameters(Function function) {
    List<Attribute> properties = new ArrayList<>();
    AttributeSet written = attributes.attributes();
    List<Attribute> direct = new ArrayList<>(written.direct());
    Attribute alignment = null;
    for (Attribute attribute : written.direct()) {
      if (attribute.name().equals("align") && attribute.text().startsWith("align")) {
        direct.remove(attribute);
        alignment = attribute;
      }
    }
    function.setAttributes(
        alignment == null ? written : new AttributeSet(direct, written.groups()));
    while (in.token == Lexer.WORD && PROPERTIES.contains(in.word.text)) {
      if (alignment != null && in.at("gc")) {
        properties.add(alignment);
        alignment = null;
      }
      properties.add(attributes.attribute());
    }
    if (alignment != null) {
      properties.add(alignment);
    }
    while (in.at("prefix") || in.at("prologue") || in.at("personality")) {
      postpone(function, in.take(), types.valueType());
    }
    return properties;
  }

  private void skipBody(BodyParser.Body body, int start) {
    if (in.token != '{') {
      throw in.expected("'{'");
    }
    int end = skimmer.skip(in.start, false);
    if (end < 0) {
      throw unclosed(start);
    }
    bodies.add(body);
    in.seek(end);
  }

  /** The fault is where the next function begins or, in a truncated file, at its end. */
  private SyntaxError unclosed(int start) {
    while (in.token != Lexer.END && !in.at("define") && !in.at("declare") && !in.at("attributes")) {
      in.next();
    }
    String name = spelling != null ? spelling : Integer.toString(number);
    return in.expected(
        "the '}' of @" + name + " from line " + reading.module.source().error(start, "").line());
  }
}
