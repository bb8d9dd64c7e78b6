package io.tidemark.model.definition;

import java.util.Optional;
import java.util.Properties;

/** What a driver needs to connect. It holds secrets, so it is never stored, logged or served. */
public record Login(String url, Optional<String> user, Optional<String> password) {
  public static Login of(String url) {
    return new Login(url, Optional.empty(), Optional.empty());
  }

  public Properties properties() {
    Properties properties = new Properties();
    user.ifPresent(name -> properties.setProperty("user", name));
    password.ifPresent(secret -> properties.setProperty("password", secret));
    return properties;
  }

  /** The database's address, with no login and no parameters. */
  @Override
  public String toString() {
    return url.replaceFirst("[?;].*", "").replaceFirst("(//|:thin:).*@", "$1");
  }
}
