/**
 * The model of rules and exceptions, and the evaluation of their expressions: an {@link Expr} and a
 * recording go in, and a truth over time comes out. Nothing here reads a file. Start at {@link
 * Rule}, then read {@link Form} and {@link Evaluator}.
 */
package io.holdfast.rules;
