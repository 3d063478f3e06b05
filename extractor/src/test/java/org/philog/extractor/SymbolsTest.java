package org.philog.extractor;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.philog.ir.Function;
import org.philog.ir.IntConstant;
import org.philog.ir.IrModule;
import org.philog.ir.Value;
import org.philog.ir.text.IrReader;

/** A value, its symbol and its text always lead to each other. */
class SymbolsTest {
  private final IrModule module =
      IrReader.parse(
          """
          @"a: b" = global i8 0
          define i32 @"f g"(i32 %0, i32 %"x y") {
            %2 = add i32 %0, %"x y"
            store i8 1, ptr @"a: b"
            ret i32 %2
          }
          define void @h(i32 %x) {
            ret void
          }
          """);
  private final Symbols symbols = new Extractor(module, module.definitions()).symbols();

  @Test
  void everyValueHasOneSymbolWhoseTextIsItsIdentifier() {
    List<Value> values = new ArrayList<>(module.globals());
    for (Function function : module.definitions()) {
      values.addAll(function.arguments());
      values.addAll(function.blocks());
      values.addAll(function.entry().instructions());
    }
    values.add(IntConstant.of(module.types().integer(8), -1));
    for (Value value : values) {
      long symbol = symbols.of(value);
      assertThat(symbols.table().text(symbol)).isEqualTo(value.identifier());
      assertThat(symbols.of(value.identifier())).isEqualTo(symbol);
      assertThat(symbols.value(symbol)).isSameAs(value);
    }
  }

  @Test
  void textThatOnlyStartsLikeAnIdentifierNamesNothing() {
    assertThat(symbols.value(symbols.of("@h:%x in %0"))).isNull();
    assertThat(symbols.value(symbols.of("@h:%y"))).isNull();
  }
}
