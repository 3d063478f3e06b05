package org.philog.ir.text;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.philog.ir.ArrayType;
import org.philog.ir.Attribute;
import org.philog.ir.AttributeGroup;
import org.philog.ir.DataLayout;
import org.philog.ir.IrModule;
import org.philog.ir.MetadataNode;
import org.philog.ir.Names;
import org.philog.ir.SourceText;
import org.philog.ir.StructType;
import org.philog.ir.Type;

/**
 * Parses a module in two steps. It first skims the top level, which makes every type, global and
 * node known. Then the bodies are parsed in parallel, and metadata when it is asked for.
 */
final class ModuleParser implements MetadataNode.Loader {
  private final IrModule module;
  private final Reading reading;
  private final ValueParser values;
  private final Lexer in;
  private final Skimmer skimmer;
  private final GlobalParser globals;
  private final List<MetadataNode> eagerNodes = new ArrayList<>();
  private final Map<StructType, Integer> structOffsets = new LinkedHashMap<>();
  private final Map<Type, Integer> structDepths = new HashMap<>();
  private final StringBuilder assembly = new StringBuilder();
  private String triple = "";
  private String sourceFileName = "";
  private @Nullable ValueParser nodeParser;

  ModuleParser(SourceText source, boolean typedPointers) {
    module = new IrModule(source, typedPointers);
    reading = new Reading(module);
    values = new ValueParser(reading);
    in = values.in;
    skimmer = new Skimmer(in);
    globals = new GlobalParser(values, skimmer);
  }

  IrModule parse() {
    in.seek(module.source().start());
    while (in.token != Lexer.END) {
      entity();
    }
    reading.skimming = false;
    checkDefinitions();
    DataLayout layout =
        reading.layout.toString().isEmpty() ? DataLayout.ofTriple(triple) : reading.layout;
    module.setHeader(sourceFileName, triple, layout, assembly.toString());
    globals.parseConstants();
    for (MetadataNode node : eagerNodes) {
      in.seek(node.sourceStart());
      node.define(values.content());
    }
    int sorted = module.spans().size();
    new Bodies(reading, globals.bodies).runFor(module);
    if (module.spans().size() > sorted) {
      module.spans().sort(Comparator.comparingInt(SourceText.Span::start));
    }
    reading.finish();
    return module;
  }

  @Override
  public synchronized MetadataNode.Content load(int sourceStart) {
    if (nodeParser == null) {
      nodeParser = new ValueParser(reading);
    }
    try {
      nodeParser.in.seek(sourceStart);
      return nodeParser.content();
    } catch (SyntaxError error) {
      nodeParser = null;
      throw module.source().error(error.offset, error.reason);
    }
  }

  private void entity() {
    switch (in.token) {
      case Lexer.METADATA_NUMBER -> numberedNode();
      case Lexer.GLOBAL -> globals.variableOrAlias();
      case Lexer.LOCAL -> namedType();
      case Lexer.METADATA_NAME -> namedMetadata();
      case Lexer.COMDAT -> {
        in.next();
        in.expect('=');
        in.expect("comdat");
        if (!in.accept(Lexer.WORD)) {
          throw in.expected("a comdat's kind");
        }
      }
      case '^' -> summaryEntry();
      default -> keywordEntity();
    }
  }

  private void keywordEntity() {
    switch (in.token == Lexer.WORD ? in.word.text : "") {
      case "define", "declare" -> globals.function();
      case "attributes" -> attributeGroup();
      case "target" -> target();
      case "source_filename" -> sourceFileName = assignedString();
      case "module" -> {
        in.next();
        in.expect("asm");
        assembly.append(Names.decode(in.expectString())).append('\n');
      }
      case "uselistorder", "uselistorder_bb" -> useListOrder(values);
      default -> throw in.expected("a definition or declaration of LLVM IR");
    }
  }

  private String assignedString() {
    in.next();
    in.expect('=');
    return Names.decode(in.expectString());
  }

  private void target() {
    in.next();
    int start = in.start;
    if (in.at("triple")) {
      triple = assignedString();
    } else if (in.at("datalayout")) {
      try {
        reading.layout = DataLayout.parse(assignedString());
      } catch (IllegalArgumentException e) {
        throw new SyntaxError(start, String.valueOf(e.getMessage()));
      }
    } else {
      throw in.expected("'triple' or 'datalayout'");
    }
  }

  /** Passes a directive, at the top level or in a body, and notes where it is. */
  static void useListOrder(ValueParser values) {
    Lexer in = values.in;
    int start = in.start;
    if (in.accept("uselistorder_bb")) {
      in.accept(Lexer.GLOBAL);
      in.expect(',');
      in.accept(Lexer.LOCAL);
    } else {
      in.expect("uselistorder");
      values.types.type();
      values.constants.skip();
    }
    in.expect(',');
    in.skipBrackets();
    values.reading.addSpan(new SourceText.Span(start, in.previousEnd, null, null, null));
  }

  private void summaryEntry() {
    int start = in.start;
    in.next();
    in.expectUnsigned();
    in.expect('=');
    if (!in.accept(Lexer.LABEL)) {
      throw in.expected("a summary entry");
    }
    in.skipBrackets();
    reading.addSpan(new SourceText.Span(start, in.previousEnd, null, null, null));
  }

  private void attributeGroup() {
    int start = in.start;
    in.next();
    if (in.token != Lexer.GROUP) {
      throw in.expected("a group such as #0");
    }
    AttributeGroup group = module.attributeGroup((int) in.number);
    List<Attribute> attributes = new ArrayList<>(group.attributes());
    in.next();
    in.expect('=');
    in.expect('{');
    while (!in.accept('}')) {
      attributes.add(values.attributes.attribute());
    }
    group.define(attributes);
    reading.addSpan(new SourceText.Span(start, in.previousEnd, null, null, group));
  }

  private void namedType() {
    int start = in.start;
    String spelling = values.types.spelling();
    if (reading.definedTypes.containsKey(spelling)) {
      throw new SyntaxError(start, "the type %" + spelling + " is defined twice");
    }
    in.next();
    in.expect('=');
    in.expect("type");
    int body = in.start;
    boolean packed = in.accept('<');
    if (in.token != '{' && !in.at("opaque")) {
      in.seek(body);
      reading.definedTypes.put(spelling, values.types.type());
      if (reading.awaitedTypes.containsKey(spelling)) {
        throw new SyntaxError(start, "only a struct may be used before it is defined");
      }
      return;
    }
    StructType struct = module.types().namedStruct(spelling);
    reading.definedTypes.put(spelling, struct);
    if (!in.accept("opaque")) {
      struct.define(values.types.fields(), packed);
      structOffsets.put(struct, start);
    }
    if (packed) {
      in.expect('>');
    }
  }

  private void namedMetadata() {
    String name = in.word.text;
    List<MetadataNode> nodes = new ArrayList<>();
    in.next();
    in.expect('=');
    in.expect('!');
    in.expect('{');
    if (in.token != '}') {
      do {
        nodes.add(values.node());
      } while (in.accept(','));
    }
    in.expect('}');
    module.metadata().addNamed(name, nodes);
  }

  private void numberedNode() {
    MetadataNode node = module.metadata().declare((int) in.number);
    if (node.sourceStart() >= 0) {
      throw new SyntaxError(in.start, "!" + in.number + " is defined twice");
    }
    in.next();
    in.expect('=');
    int start = in.start;
    if (in.token != '!' && in.token != Lexer.METADATA_NAME && !in.at("distinct")) {
      throw in.expected("a metadata node");
    }
    int end = skimmer.skip(start, true);
    if (end < 0) {
      throw new SyntaxError(start, "the file ends inside this metadata node");
    }
    node.defineLazily(this, start);
    if (skimmer.needsParsing) {
      eagerNodes.add(node);
    }
    module.spans().add(new SourceText.Span(start, end, null, node, null));
    in.seek(end);
  }

  private void checkDefinitions() {
    for (Map.Entry<String, Integer> awaited : reading.awaitedTypes.entrySet()) {
      if (!reading.definedTypes.containsKey(awaited.getKey())) {
        throw new SyntaxError(awaited.getValue(), "undefined type %" + awaited.getKey());
      }
    }
    for (Map.Entry<MetadataNode, Integer> awaited : reading.awaitedNodes.entrySet()) {
      if (awaited.getKey().sourceStart() < 0) {
        throw new SyntaxError(awaited.getValue(), "undefined metadata " + awaited.getKey());
      }
    }
    BitSet mentioned = skimmer.mentionedNodes;
    for (int number = mentioned.nextSetBit(0);
        number >= 0;
        number = mentioned.nextSetBit(number + 1)) {
      if (module.metadata().find(number) == null) {
        throw undefinedNode(number);
      }
    }
    for (Map.Entry<StructType, Integer> struct : structOffsets.entrySet()) {
      depth(struct.getKey(), 0, struct.getValue());
    }
  }

  private SyntaxError undefinedNode(int number) {
    in.seek(module.source().start());
    while (in.token != Lexer.END && (in.token != Lexer.METADATA_NUMBER || in.number != number)) {
      in.next();
    }
    return new SyntaxError(in.start, "undefined metadata !" + number);
  }

  /** How deeply a type nests, through named structs too. This bounds every walk over types. */
  private int depth(Type type, int above, int offset) {
    if (!type.isAggregate()) {
      return 0;
    }
    Integer depth = structDepths.putIfAbsent(type, -1);
    if (depth == null && above <= IrReader.MAX_NESTING) {
      depth = 1;
      for (Type member :
          type instanceof StructType struct
              ? struct.fields()
              : List.of(((ArrayType) type).element())) {
        depth = Math.max(depth, 1 + depth(member, above + 1, offset));
      }
      structDepths.put(type, depth);
    }
    if (depth == null || depth > IrReader.MAX_NESTING) {
      throw TypeParser.tooDeep(offset);
    }
    if (depth < 0) {
      throw new SyntaxError(offset, "the type " + type + " contains itself");
    }
    return depth;
  }
}
