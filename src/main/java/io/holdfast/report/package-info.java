/**
 * Turns the result of a command into text, Markdown, HTML, JSON, CSV or JUnit. Start at {@code
 * ReportFormat}, which lists each command's writers. Every writer escapes text from a recording.
 */
package io.holdfast.report;
