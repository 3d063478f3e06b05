/** Internal. Finds what makes an answer empty or poor although its rules have no error. */
@NullMarked
package org.philog.analysis.advice;

import org.jspecify.annotations.NullMarked;
