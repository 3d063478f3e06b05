package org.philog.lsp.features;

import java.util.ArrayList;
import java.util.List;
import org.eclipse.lsp4j.ParameterInformation;
import org.eclipse.lsp4j.SignatureHelp;
import org.eclipse.lsp4j.SignatureInformation;
import org.jspecify.annotations.Nullable;
import org.philog.engine.check.Symbol;
import org.philog.lsp.program.Meanings.Slot;
import org.philog.lsp.program.Program;
import org.philog.lsp.syntax.Call;
import org.philog.lsp.syntax.Word;

/** Shows the columns of the atom, branch or functor whose arguments are being written. */
public final class Signatures {
  private Signatures() {}

  public static @Nullable SignatureHelp at(Cursor cursor) {
    Word last = cursor.file().syntax().before(cursor.offset());
    for (Call call = last == null ? null : last.call();
        call != null && !call.bracket().is("{");
        call = call.outer()) {
      Word callee = call.callee();
      List<Symbol> symbols =
          callee == null || callee.declares() ? List.of() : cursor.meanings().symbols(callee);
      if (callee != null && !symbols.isEmpty()) {
        return new SignatureHelp(
            List.of(signature(cursor.program(), callee, symbols.get(0))), 0, call.argument());
      }
    }
    return null;
  }

  private static SignatureInformation signature(Program program, Word callee, Symbol symbol) {
    List<ParameterInformation> parameters = new ArrayList<>();
    for (String label : Descriptions.parameters(symbol)) {
      String keywords = Descriptions.keywords(program, new Slot(symbol, parameters.size()));
      parameters.add(
          keywords.isEmpty()
              ? new ParameterInformation(label)
              : new ParameterInformation(label, Descriptions.markdown(keywords)));
    }
    return new SignatureInformation(
        Descriptions.signature(callee.path(), symbol),
        Descriptions.markdown(Descriptions.doc(program, symbol)),
        parameters);
  }
}
