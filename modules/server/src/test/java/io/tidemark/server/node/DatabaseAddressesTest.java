package io.tidemark.server.node;

import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.client.api.DatabaseAddress;
import io.tidemark.model.definition.Login;
import org.junit.jupiter.api.Test;

class DatabaseAddressesTest {
  @Test
  void addressOfTheUsersOwnDatabaseHasTheUserAndNoPassword() {
    Login login = Login.of("jdbc:postgresql://db:5433/dw?password=hunter2&user=a%26b");

    assertThat(DatabaseAddresses.withoutPassword(login))
        .isEqualTo(
            new DatabaseAddress(
                "postgresql://db:5433/dw?user=a%26b", "jdbc:postgresql://db:5433/dw?user=a%26b"));
  }
}
