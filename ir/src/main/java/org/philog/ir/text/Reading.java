package org.philog.ir.text;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import org.philog.ir.Block;
import org.philog.ir.DataLayout;
import org.philog.ir.Function;
import org.philog.ir.FunctionType;
import org.philog.ir.IrModule;
import org.philog.ir.MetadataNode;
import org.philog.ir.SourceText;
import org.philog.ir.Type;

/** What the parsers of one module share. Its methods may be called from several threads. */
final class Reading {
  /** A {@code blockaddress} whose block is found once all bodies are read. */
  private record AddressedBlock(Block standIn, String spelling, int offset) {}

  final IrModule module;

  /** Named types by spelling. Written only while the top level is skimmed. */
  final Map<String, Type> definedTypes = new HashMap<>();

  /** Where each named type or node was first mentioned while it had no definition yet. */
  final Map<String, Integer> awaitedTypes = new LinkedHashMap<>();

  final Map<MetadataNode, Integer> awaitedNodes = new LinkedHashMap<>();

  DataLayout layout = DataLayout.parse("");
  boolean skimming = true;

  private final Map<String, AddressedBlock> addressedBlocks = new LinkedHashMap<>();
  private final Map<String, Function> implicitIntrinsics = new TreeMap<>();

  Reading(IrModule module) {
    this.module = module;
  }

  synchronized Block addressedBlock(Function function, String spelling, int offset) {
    String key = function.spelling() + " " + spelling;
    AddressedBlock block = addressedBlocks.get(key);
    if (block == null) {
      block = new AddressedBlock(new Block(function), spelling, offset);
      addressedBlocks.put(key, block);
    }
    return block.standIn;
  }

  /** From LLVM 21 on, an intrinsic needs no declaration. */
  synchronized Function implicitIntrinsic(String spelling, FunctionType type) {
    Function function = implicitIntrinsics.get(spelling);
    if (function == null) {
      function = new Function(type, layout.programAddressSpace());
      function.setSpelling(spelling, -1);
      implicitIntrinsics.put(spelling, function);
    }
    return function;
  }

  synchronized void addSpan(SourceText.Span span) {
    module.spans().add(span);
  }

  /** Ties up what had to wait for every body. */
  void finish() {
    for (Function intrinsic : implicitIntrinsics.values()) {
      module.addSpelt(intrinsic);
    }
    module.markRead();
    Map<Function, Map<String, Block>> labels = new HashMap<>();
    Map<Block, Block> found = new LinkedHashMap<>();
    for (AddressedBlock addressed : addressedBlocks.values()) {
      Function function = addressed.standIn.function();
      Block block = labels.computeIfAbsent(function, Reading::labels).get(addressed.spelling);
      if (block == null) {
        throw new SyntaxError(addressed.offset, function + " has no block %" + addressed.spelling);
      }
      found.put(addressed.standIn, block);
    }
    if (!found.isEmpty()) {
      found.forEach(Block::replaceAllUsesWith);
      module.markRead();
    }
  }

  private static Map<String, Block> labels(Function function) {
    Map<String, Block> labels = new HashMap<>();
    for (Block block : function.blocks()) {
      labels.put(block.spelling(), block);
    }
    return labels;
  }
}
