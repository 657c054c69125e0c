/** Writes outlines and charts as terminal text and as Markdown. Start at {@code CheckText}. */
package io.holdfast.report.text;
