/**
 * Takes prepared evidence and finds what time it covers: monitor runs, test suites, snapshot times
 * and the capture. Start at DerivationContext, which holds the results.
 */
package io.holdfast.derive.coverage;
