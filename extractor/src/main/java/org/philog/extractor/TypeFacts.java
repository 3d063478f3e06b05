package org.philog.extractor;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.philog.ir.Alloca;
import org.philog.ir.ArrayType;
import org.philog.ir.DataLayout;
import org.philog.ir.Function;
import org.philog.ir.FunctionType;
import org.philog.ir.GetElementPtr;
import org.philog.ir.GlobalValue;
import org.philog.ir.IntType;
import org.philog.ir.StructType;
import org.philog.ir.Type;
import org.philog.ir.Value;
import org.philog.ir.VectorType;

/** Types and their layout: {@code schema/types.dl}. */
final class TypeFacts implements Topic {
  /** Finding them takes a walk of the module, which six relations share. */
  private record UsedTypes(Set<Type> all) {}

  @Override
  public List<String> gives() {
    return List.of(
        "value_type",
        "value_width",
        "return_type",
        "parameter_type",
        "variadic",
        "type_kind",
        "int_width",
        "type_size",
        "store_size",
        "element_type",
        "struct_field");
  }

  @Override
  public void extract(String relation, Scope scope, Output out) {
    switch (relation) {
      case "value_type" -> {
        for (Value value : values(scope)) {
          out.put(value).put(value.type()).end();
        }
        for (GlobalValue global : scope.globals) {
          out.putConstant(global).put(global.type()).end();
        }
      }
      case "value_width" -> {
        for (Value value : values(scope)) {
          if (value.type() instanceof IntType integer) {
            out.put(value).put(integer.bits()).end();
          }
        }
      }
      case "return_type", "parameter_type", "variadic" -> {
        for (Function function : scope.module.functions()) {
          extract(relation, function, out);
        }
      }
      default -> {
        UsedTypes used = scope.kept(UsedTypes.class);
        for (Type type : (used != null ? used : scope.keep(new UsedTypes(types(scope)))).all) {
          extract(relation, type, scope.module.dataLayout(), out);
        }
      }
    }
  }

  private static void extract(String relation, Function function, Output out) {
    FunctionType type = function.functionType();
    switch (relation) {
      case "return_type" -> out.put(function).put(type.result()).end();
      case "variadic" -> out.rowIf(type.isVariadic(), function);
      default -> {
        for (int n = 0; n < type.parameters().size(); n++) {
          out.put(function).put(n).put(type.parameters().get(n)).end();
        }
      }
    }
  }

  private static void extract(String relation, Type type, DataLayout layout, Output out) {
    switch (relation) {
      case "type_kind" -> out.put(type).put(kind(type)).end();
      case "int_width" -> size(type, type instanceof IntType integer ? integer.bits() : -1, out);
      case "type_size" -> size(type, layout.allocSize(type), out);
      case "store_size" -> size(type, layout.storeSize(type), out);
      case "element_type" -> {
        if (type instanceof ArrayType array) {
          out.put(type).put(array.element()).put(array.length()).end();
        } else if (type instanceof VectorType vector) {
          out.put(type).put(vector.element()).put(vector.isScalable() ? -1 : vector.length()).end();
        }
      }
      case "struct_field" -> {
        for (int n = 0; type instanceof StructType struct && n < struct.fields().size(); n++) {
          out.put(type).put(n).put(struct.fields().get(n)).put(layout.fieldOffset(struct, n)).end();
        }
      }
      default -> throw new AssertionError(relation);
    }
  }

  private static void size(Type type, long size, Output out) {
    if (size >= 0) {
      out.put(type).put(size).end();
    }
  }

  private static List<Value> values(Scope scope) {
    List<Value> values = new ArrayList<>(scope.globals);
    for (Function function : scope.functions) {
      values.addAll(function.arguments());
    }
    values.addAll(scope.instructions());
    values.addAll(scope.constants());
    return values;
  }

  /** The types of values, those that instructions and globals name, and all their parts. */
  private static Set<Type> types(Scope scope) {
    Set<Type> types = new LinkedHashSet<>();
    for (Value value : values(scope)) {
      types.add(value.type());
      if (value instanceof GlobalValue global) {
        types.add(global.valueType());
      } else if (value instanceof Alloca slot) {
        types.add(slot.allocatedType());
      } else if (value instanceof GetElementPtr gep) {
        types.add(gep.sourceType());
      }
    }
    Deque<Type> work = new ArrayDeque<>(types);
    while (!work.isEmpty()) {
      for (Type part : parts(work.pop())) {
        if (types.add(part)) {
          work.push(part);
        }
      }
    }
    return types;
  }

  private static List<Type> parts(Type type) {
    if (type instanceof FunctionType function) {
      List<Type> parts = new ArrayList<>(function.parameters());
      parts.add(function.result());
      return parts;
    }
    if (type instanceof StructType struct) {
      return struct.fields();
    }
    Type element = type.member(0);
    return element == null ? List.of() : List.of(element);
  }

  private static String kind(Type type) {
    if (type.isInteger()) {
      return "integer";
    } else if (type.isFloat()) {
      return "float";
    } else if (type.isPointer()) {
      return "pointer";
    } else if (type.isVector()) {
      return "vector";
    } else if (type.isAggregate()) {
      return type instanceof ArrayType ? "array" : "struct";
    } else if (type instanceof FunctionType) {
      return "function";
    }
    return type.isVoid() ? "void" : "other";
  }
}
