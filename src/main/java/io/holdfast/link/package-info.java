/**
 * Turns a link to a Prow job or run into a listing of its files in Google Cloud Storage, and
 * downloads them through a cache. No other package uses the network. Start at {@link Storage}.
 */
package io.holdfast.link;
