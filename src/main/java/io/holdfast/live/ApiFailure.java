package io.holdfast.live;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import org.apache.commons.lang3.StringUtils;

/** The API server's refusal of a request, or an error in the stream of a watch. */
final class ApiFailure extends IOException {
  static final int NOT_MODIFIED = 304;
  static final int UNAUTHORIZED = 401;
  static final int FORBIDDEN = 403;
  static final int NOT_FOUND = 404;

  /** The server no longer has the changes since the resourceVersion. */
  static final int GONE = 410;

  private static final long serialVersionUID = 1;

  private final int code;

  /** {@code status} is the Status object of the answer, if it has one. */
  ApiFailure(int code, JsonNode status) {
    super(
        code == UNAUTHORIZED
            ? "the server refused the credentials (HTTP 401)"
            : StringUtils.abbreviate(status.path("message").asText("the request failed"), 400)
                + " (HTTP "
                + code
                + ")");
    this.code = code;
  }

  static boolean hasCode(IOException failure, int code) {
    return failure instanceof ApiFailure refusal && refusal.code == code;
  }
}
