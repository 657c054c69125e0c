/** The jobs that join reading, deriving, judging and reporting. */
package io.holdfast.app;
