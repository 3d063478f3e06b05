package org.philog.extractor;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.philog.ir.Argument;
import org.philog.ir.Call;
import org.philog.ir.Instruction;

/** Small parts of two large relations: {@code schema/uses.dl}. */
final class UseFacts implements Topic {
  @Override
  public List<String> gives() {
    return List.of("used_argument", "call_function");
  }

  @Override
  public void extract(String relation, Scope scope, Output out) {
    if (relation.equals("call_function")) {
      for (Call call : scope.calls()) {
        out.put(call).put(call.function()).end();
      }
      return;
    }
    Set<Argument> used = new HashSet<>();
    for (Instruction user : scope.instructions()) {
      for (int n = 0; n < user.operandCount(); n++) {
        if (user.operand(n) instanceof Argument argument && used.add(argument)) {
          out.put(argument).end();
        }
      }
    }
  }
}
