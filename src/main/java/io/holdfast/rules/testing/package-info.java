/**
 * Files of rule tests go in. For each test, synthetic evidence and the expected verdicts come out.
 * Start at {@link TestFile}.
 */
package io.holdfast.rules.testing;
