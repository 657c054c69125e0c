/**
 * Writes reports for programs: JSON, CSV and JUnit. The JSON's fields are a contract: add to them,
 * and change none. Start at {@code CheckJson}.
 */
package io.holdfast.report.data;
