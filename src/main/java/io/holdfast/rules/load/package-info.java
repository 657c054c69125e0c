/**
 * Rule files, exception files and assertions go in; one rule set comes out, or all their mistakes
 * at once. Start at {@link RuleLoader}.
 */
package io.holdfast.rules.load;
