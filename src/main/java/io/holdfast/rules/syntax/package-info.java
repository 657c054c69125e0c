/**
 * YAML nodes and the text of expressions go in; checked values and expressions come out, and each
 * mistake is reported at its line. Start at {@link YamlNode} and {@link ExprParser}.
 */
package io.holdfast.rules.syntax;
