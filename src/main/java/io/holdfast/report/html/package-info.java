/**
 * Writes a report as one self-contained HTML file. Start at {@code Pages}, which builds the {@code
 * Page} that {@code Html} renders with the templates in {@code src/main/jte}.
 */
package io.holdfast.report.html;
