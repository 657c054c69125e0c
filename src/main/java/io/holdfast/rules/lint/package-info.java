/**
 * Rule, exception and test files go in; their errors and likely mistakes come out. Start at {@link
 * Linter}.
 */
package io.holdfast.rules.lint;
