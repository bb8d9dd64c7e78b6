package io.tidemark.cli.command;

import io.tidemark.cli.output.Table;
import io.tidemark.cli.output.Text;
import io.tidemark.cli.syntax.Argument;
import io.tidemark.cli.syntax.Command;
import io.tidemark.cli.syntax.Invocation;
import io.tidemark.client.api.Replies;
import java.util.List;
import java.util.Map;

/** Makes, lists and revokes tokens. */
final class TokenCommands {
  private static final Argument NAME = Argument.positional("NAME", "Says who holds the token.");
  private static final Argument SCOPE =
      Argument.option(
              "--scope",
              "SCOPE",
              "admin, read, push:SOURCE, subscribe:SOURCE or subscribe-store:STORE.")
          .mandatory()
          .repeated();

  private TokenCommands() {}

  static List<Command> all() {
    return List.of(
        new Command(
            "token create",
            "Make a token and print it. It cannot be shown again.",
            List.of(NAME, SCOPE),
            List.of(
                "token create prometheus --scope read",
                "token create shop --scope push:orders --scope push:returns"),
            invocation -> {
              Replies.NewToken made =
                  invocation.client().createToken(invocation.text(NAME), invocation.all(SCOPE));
              return invocation.say(made, made.token());
            }),
        new Command(
            "token list",
            "List the tokens and their scopes.",
            List.of(),
            List.of("token list"),
            TokenCommands::list),
        new Command(
            "token revoke",
            "Revoke a token, on every node.",
            List.of(NAME),
            List.of("token revoke shop"),
            invocation -> {
              String name = invocation.text(NAME);
              invocation.client().revokeToken(name);
              return invocation.say(Map.of("revoked", name), "Token \"" + name + "\" is revoked.");
            }));
  }

  private static int list(Invocation invocation) {
    List<Replies.Token> tokens = invocation.client().tokens();
    Table table = new Table("NAME", "SCOPES", "CREATED", "BY");
    for (Replies.Token token : tokens) {
      table.add(
          token.name(),
          String.join(" ", token.scopes()),
          Text.time(token.created()),
          token.createdBy());
    }
    return invocation.show(tokens, table);
  }
}
