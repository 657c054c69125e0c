/**
 * One class for each form of rule, with its YAML keys, its check and its wording. A case set up for
 * a subject goes in, and its violations come out. Start at {@link FormSyntax}, which lists the
 * forms.
 */
package io.holdfast.rules.forms;
