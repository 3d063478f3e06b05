package org.philog.ir;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A module: its globals, metadata and target, and the text that it was read from. */
public final class IrModule {
  final ConcurrentHashMap<Constant.Key, Constant> constants = new ConcurrentHashMap<>();

  /** Use lists are built when first asked for, since many queries never need them. */
  volatile boolean tracksUses;

  volatile boolean hasBlockAddresses;

  private final SourceText source;
  private final Types types;
  private final MetadataTable metadata = new MetadataTable();
  private final List<GlobalValue> everAdded = new ArrayList<>();
  private final Map<String, GlobalValue> bySpelling = new HashMap<>();
  private final Map<Integer, AttributeGroup> attributeGroups = new HashMap<>();
  private final List<SourceText.Span> spans = new ArrayList<>();
  private volatile @Nullable List<GlobalValue> globals;
  private DataLayout dataLayout = DataLayout.parse("");
  private String triple = "";
  private String sourceFileName = "";
  private String assembly = "";
  private boolean textInvalid;
  private boolean numbersStale;
  private long verifiedRevision = -1;

  /** An empty module with opaque pointers. */
  public IrModule() {
    this(new SourceText("module", new byte[0]), false);
  }

  public IrModule(SourceText source, boolean typedPointers) {
    this.source = source;
    types = new Types(this, typedPointers);
  }

  public SourceText source() {
    return source;
  }

  public Types types() {
    return types;
  }

  public MetadataTable metadata() {
    return metadata;
  }

  public DataLayout dataLayout() {
    return dataLayout;
  }

  /** The target triple; empty if there is none. */
  public String triple() {
    return triple;
  }

  /** The {@code source_filename}; empty if there is none. */
  public String sourceFileName() {
    return sourceFileName;
  }

  /** The {@code module asm} lines, which may name any global. */
  public String assembly() {
    return assembly;
  }

  /** For readers. */
  public void setHeader(
      String sourceFileName, String triple, DataLayout dataLayout, String assembly) {
    this.sourceFileName = sourceFileName;
    this.triple = triple;
    this.dataLayout = dataLayout;
    this.assembly = assembly;
  }

  public boolean hasDebugInformation() {
    return !metadata.named("llvm.dbg.cu").isEmpty();
  }

  /** Whether a {@code blockaddress} was ever made in this module. */
  public boolean hasBlockAddresses() {
    return hasBlockAddresses;
  }

  boolean hasSemanticInterposition() {
    Constant flag = metadata.moduleFlag("SemanticInterposition");
    return flag != null && !flag.isZero();
  }

  /** Functions, variables and aliases in the order of the text, then added ones: a snapshot. */
  public List<GlobalValue> globals() {
    List<GlobalValue> known = globals;
    return known != null ? known : listGlobals();
  }

  void settleGlobals() {
    if (globals == null) {
      globals = listGlobals();
    }
  }

  private synchronized List<GlobalValue> listGlobals() {
    List<GlobalValue> all = new ArrayList<>();
    for (GlobalValue global : everAdded) {
      if (global.placed) {
        global.index = all.size();
        all.add(global);
      }
    }
    List<GlobalValue> snapshot = List.copyOf(all);
    globals = snapshot;
    return snapshot;
  }

  /** Defined and declared functions. */
  public List<Function> functions() {
    return globalsOf(Function.class);
  }

  /** The functions that have a body. */
  public List<Function> definitions() {
    List<Function> defined = new ArrayList<>();
    for (GlobalValue global : globals()) {
      if (global instanceof Function function && !function.isDeclaration()) {
        defined.add(function);
      }
    }
    return defined;
  }

  public List<GlobalVariable> variables() {
    return globalsOf(GlobalVariable.class);
  }

  public List<GlobalAlias> aliases() {
    return globalsOf(GlobalAlias.class);
  }

  private <T> List<T> globalsOf(Class<T> kind) {
    List<T> found = new ArrayList<>();
    for (GlobalValue global : globals()) {
      if (kind.isInstance(global)) {
        found.add(kind.cast(global));
      }
    }
    return found;
  }

  /** The global written {@code @spelling}, or null. */
  public @Nullable GlobalValue global(String spelling) {
    return bySpelling.get(spelling);
  }

  /** The function written {@code @spelling}, or null. */
  public @Nullable Function function(String spelling) {
    return global(spelling) instanceof Function function ? function : null;
  }

  /** Adds a global under this name, with a suffix if the name is taken. */
  public void add(GlobalValue global, String nameHint) {
    String spelling = Names.spell(nameHint);
    for (int suffix = 1; bySpelling.containsKey(spelling); suffix++) {
      spelling = Names.spell(nameHint + "." + suffix);
    }
    global.spelling = spelling;
    global.changed();
    addSpelt(global);
  }

  /** For readers: adds a global that already has its unique spelling or number. */
  public void addSpelt(GlobalValue global) {
    bySpelling.put(global.spelling(), global);
    everAdded.add(global);
    global.placed = true;
    globals = null;
    if (tracksUses) {
      global.linkUses();
    }
  }

  /** The function of this name, declared first if it is new. Its type may differ if it is not. */
  public Function declare(String name, FunctionType type) {
    Function function = function(Names.spell(name));
    if (function == null) {
      function = new Function(type, dataLayout.programAddressSpace());
      add(function, name);
    }
    return function;
  }

  void remove(GlobalValue global) {
    bySpelling.remove(global.spelling());
    global.placed = false;
    global.changed();
    globals = null;
    numbersStale |= !global.hasName();
  }

  /**
   * Closes the gaps that erased globals left among {@code @0}, {@code @1}..., as old LLVM demands.
   */
  public void renumberGlobals() {
    if (!numbersStale) {
      return;
    }
    numbersStale = false;
    int number = 0;
    for (GlobalValue global : globals()) {
      if (!global.hasName()) {
        bySpelling.remove(global.spelling());
        textInvalid |= global.number != number;
        global.number = number++;
        bySpelling.put(global.spelling(), global);
      }
    }
  }

  /** The group {@code #number}, made empty if it is new. */
  public synchronized AttributeGroup attributeGroup(int number) {
    AttributeGroup group = attributeGroups.get(number);
    if (group == null) {
      group = new AttributeGroup(number);
      attributeGroups.put(number, group);
    }
    return group;
  }

  /** For readers: the module is now just what its text says. */
  public void markRead() {
    textInvalid = false;
    for (GlobalValue global : everAdded) {
      global.markRead(global.sourceStart(), global.sourceEnd());
    }
  }

  /** For readers and printers: the stretches of text that may need printing anew, in order. */
  public List<SourceText.Span> spans() {
    return spans;
  }

  /** A number that differs after any change to the module. It takes a walk over the globals. */
  public long revision() {
    long sum = 0;
    for (GlobalValue global : everAdded) {
      sum += global.revision();
    }
    return sum;
  }

  /** Whether a change has made even the text of unchanged globals and metadata unsafe to copy. */
  public boolean isTextInvalid() {
    return textInvalid;
  }

  /** For the verifier: whether the module is as it was at {@link #markVerified}. */
  public boolean isVerified() {
    return verifiedRevision == revision();
  }

  public void markVerified() {
    verifiedRevision = revision();
  }

  void invalidateText() {
    textInvalid = true;
  }

  void trackUses() {
    if (!tracksUses) {
      linkAll();
    }
  }

  private synchronized void linkAll() {
    if (!tracksUses) {
      for (GlobalValue global : globals()) {
        global.linkUses();
      }
      for (ValueMetadata mention : metadata.globalMentions) {
        mention.linkUses();
      }
      tracksUses = true;
    }
  }
}
