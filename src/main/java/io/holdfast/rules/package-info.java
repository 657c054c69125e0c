/** The rule model, its expression parser and its YAML. */
package io.holdfast.rules;
