package io.holdfast.live;

/**
 * How a watch ended.
 *
 * @param failed whether that fails the check. If not, a reason only keeps it from passing
 * @param reason empty if it ended as planned
 */
public record WatchEnding(boolean failed, String reason) {
  public static final WatchEnding PLANNED = new WatchEnding(false, "");
}
