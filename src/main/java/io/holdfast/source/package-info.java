/** Where bytes come from: files, folders, compression and standard input; and the limits. */
package io.holdfast.source;
