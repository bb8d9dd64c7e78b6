package io.tidemark.server.token;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import io.tidemark.client.api.Replies;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.storage.database.Database;
import java.security.SecureRandom;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The tokens of an installation. The database holds only their hashes. */
public final class Tokens {
  /** How long a revoked token may still work on other nodes. */
  private static final Duration REMEMBERED = Duration.ofSeconds(2);

  private static final String PREFIX = "tdm_";
  private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9_.@-]{0,62}");
  private static final SecureRandom RANDOM = new SecureRandom();

  private final Database database;
  private final HashCode owner;
  private final Cache<HashCode, Caller> recent =
      CacheBuilder.newBuilder().expireAfterWrite(REMEMBERED).maximumSize(10_000).build();

  public Tokens(Database database, String adminToken) {
    this.database = database;
    this.owner = hash(adminToken);
  }

  /** For a token or a password. */
  public static String newSecret() {
    byte[] secret = new byte[32];
    RANDOM.nextBytes(secret);
    return HexFormat.of().formatHex(secret);
  }

  /** The token's holder, if that is known without asking the database. */
  public Optional<Caller> remembered(String token) {
    HashCode hash = hash(token);
    return hash.equals(owner)
        ? Optional.of(Caller.OWNER)
        : Optional.ofNullable(recent.getIfPresent(hash));
  }

  /** The holder of a token that {@link #create} made. */
  public Optional<Caller> lookUp(String token) {
    if (!token.startsWith(PREFIX)) {
      return Optional.empty();
    }
    HashCode hash = hash(token);
    Optional<Caller> found =
        database.call(
            "check the token",
            handle ->
                handle
                    .select("SELECT name, scopes FROM tidemark.token WHERE hash = ?")
                    .bind(0, hash.asBytes())
                    .map((row, context) -> new Caller(row.getString("name"), scopes(row)))
                    .findOne());
    found.ifPresent(caller -> recent.put(hash, caller));
    return found;
  }

  public Replies.NewToken create(Caller holder, Caller creator) {
    String name = holder.name();
    if (!NAME.matcher(name).matches() || name.equals(Caller.OWNER.name())) {
      throw ErrorCode.INVALID.because(
          "A token cannot be named \"" + name + "\".",
          "Use up to 63 letters, digits and _.@- for a name other than \"admin\".");
    }

    String token = PREFIX + newSecret();
    int added =
        database.call(
            "store the token",
            handle ->
                handle.execute(
                    """
                    INSERT INTO tidemark.token (name, hash, scopes, created_by) VALUES (?, ?, ?, ?)
                    ON CONFLICT (name) DO NOTHING""",
                    name,
                    hash(token).asBytes(),
                    holder.scopes().toArray(String[]::new),
                    creator.name()));
    if (added == 0) {
      throw ErrorCode.REFUSED.because(
          "There is a token \"" + name + "\" already.", "Revoke it, or choose another name.");
    }
    return new Replies.NewToken(name, holder.scopes(), token);
  }

  public List<Replies.Token> list() {
    return database.call(
        "list the tokens",
        handle ->
            handle
                .select(
                    "SELECT name, scopes, created, created_by FROM tidemark.token ORDER BY name")
                .map(
                    (row, context) ->
                        new Replies.Token(
                            row.getString("name"),
                            scopes(row),
                            row.getTimestamp("created").toInstant(),
                            row.getString("created_by")))
                .list());
  }

  public void revoke(String name) {
    int removed =
        database.call(
            "revoke the token",
            handle -> handle.execute("DELETE FROM tidemark.token WHERE name = ?", name));
    if (removed == 0) {
      throw ErrorCode.NOT_FOUND.because(
          "There is no token \"" + name + "\" to revoke.", "See: tidemark token list");
    }
    recent.invalidateAll();
  }

  private static List<String> scopes(ResultSet row) throws SQLException {
    return List.of((String[]) row.getArray("scopes").getArray());
  }

  // Made tokens are 256 random bits, which a slow hash would protect no better.
  private static HashCode hash(String token) {
    return Hashing.sha256().hashString(token, UTF_8);
  }
}
