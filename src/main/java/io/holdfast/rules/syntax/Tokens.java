package io.holdfast.rules.syntax;

import io.holdfast.rules.Comparison.Operator;
import io.holdfast.timeline.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The words, operators and parentheses of an expression, read from left to right. */
final class Tokens {
  private static final String ENDS_WORD = "()=!<>~'\"";

  private final List<Token> tokens = new ArrayList<>();
  private int position;

  enum Type {
    WORD,
    QUOTED,
    SYMBOL,
    END
  }

  record Token(Type type, String text) {
    boolean is(String bare) {
      return type != Type.QUOTED && text.equals(bare);
    }

    Optional<Operator> operator() {
      return Stream.of(Operator.values()).filter(operator -> is(operator.symbol())).findFirst();
    }

    String shown() {
      return type == Type.END ? "the end" : "'" + text + "'";
    }
  }

  /** Throws {@link IllegalArgumentException} if a quote is never closed. */
  Tokens(String text) {
    int i = 0;
    while (i < text.length()) {
      char first = text.charAt(i);
      if (Character.isWhitespace(first)) {
        i++;
      } else if (first == '\'' || first == '"') {
        i = quoted(text, i);
      } else {
        boolean word = ENDS_WORD.indexOf(first) < 0;
        int end = word ? wordEnd(text, i) : symbolEnd(text, i);
        tokens.add(new Token(word ? Type.WORD : Type.SYMBOL, text.substring(i, end)));
        i = end;
      }
    }
  }

  Token peek(int ahead) {
    return position + ahead < tokens.size()
        ? tokens.get(position + ahead)
        : new Token(Type.END, "");
  }

  Token next() {
    Token token = peek(0);
    position++;
    return token;
  }

  /** Moves past the next token if it is this one. */
  boolean take(String bare) {
    boolean found = peek(0).is(bare);
    position += found ? 1 : 0;
    return found;
  }

  /** Moves past a name and a colon, as in {@code masters: Ready=True}, and returns the name. */
  Optional<String> takeLabel() {
    String word = peek(0).type() == Type.WORD ? peek(0).text() : "";
    int words = peek(1).type() == Type.WORD && peek(1).text().startsWith(":") ? 2 : 1;
    String[] parts = (words == 2 ? word + peek(1).text() : word).split(":", 2);
    if (parts.length < 2
        || parts[0].contains("/")
        || (word.startsWith(Names.MONITOR) && !parts[1].isEmpty())) {
      return Optional.empty();
    }
    position += words;
    if (!parts[1].isEmpty()) {
      tokens.set(--position, new Token(Type.WORD, parts[1]));
    }
    return Optional.of(parts[0]);
  }

  /** A quote inside quotes is written twice. Backslashes are left for the regular expression. */
  private int quoted(String text, int start) {
    String quote = text.substring(start, start + 1);
    int end = text.indexOf(quote, start + 1);
    while (end >= 0 && text.startsWith(quote, end + 1)) {
      end = text.indexOf(quote, end + 2);
    }
    if (end < 0) {
      throw new IllegalArgumentException(
          "the quote in " + text.substring(start) + " is never closed");
    }
    tokens.add(
        new Token(Type.QUOTED, text.substring(start + 1, end).replace(quote + quote, quote)));
    return end + 1;
  }

  private static int wordEnd(String text, int start) {
    int end = start;
    while (end < text.length()
        && !Character.isWhitespace(text.charAt(end))
        && ENDS_WORD.indexOf(text.charAt(end)) < 0) {
      end++;
    }
    return end;
  }

  private static int symbolEnd(String text, int start) {
    Stream<String> symbols = Stream.of(Operator.values()).map(Operator::symbol);
    return start
        + symbols.filter(s -> text.startsWith(s, start)).findFirst().map(String::length).orElse(1);
  }
}
