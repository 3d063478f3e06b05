/**
 * The model of LLVM IR. Types and constants are unique within a module, so {@code ==} compares
 * them. Any number of threads may read a module; a thread that changes it must be alone.
 */
@NullMarked
package org.philog.ir;

import org.jspecify.annotations.NullMarked;
