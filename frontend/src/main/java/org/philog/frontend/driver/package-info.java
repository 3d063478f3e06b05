/** Does the work of clang's driver, and stops at places in LLVM's pipeline to hand out the IR. */
@NullMarked
package org.philog.frontend.driver;

import org.jspecify.annotations.NullMarked;
