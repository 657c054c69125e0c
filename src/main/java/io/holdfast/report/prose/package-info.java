/**
 * Turns a report's model into an {@code Outline}: the wording and the sections that text, Markdown
 * and HTML share. Start at {@code Outline}, then read one command's, such as {@code ReplayOutline}.
 */
package io.holdfast.report.prose;
