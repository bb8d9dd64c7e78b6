package io.tidemark.cluster.node;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.typesafe.config.ConfigFactory;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The addresses are reserved for documentation, and are only parsed. */
class RemotingTest {
  private static final String REMOTE = "canonical.hostname = \"192.0.2.1\"\n";
  private static final String TLS = REMOTE + "transport = tls-tcp\n";

  @Test
  void beyondLoopbackOnlyTlsThatChecksTheClientWillDo() {
    for (String open :
        List.of(
            REMOTE,
            "canonical.hostname = \"127.0.0.1\", bind.hostname = \"0.0.0.0\"",
            TLS + "ssl.config-ssl-engine.require-mutual-authentication = off",
            TLS + "ssl.ssl-engine-provider = com.example.TrustsEverybody")) {
      assertThatThrownBy(() -> check(open)).as(open).hasMessageContaining("prove themselves");
    }
    assertThatCode(() -> check(TLS)).doesNotThrowAnyException();
    assertThatCode(() -> check("canonical.hostname = \"127.0.0.1\"")).doesNotThrowAnyException();
  }

  @Test
  void theWildcardIsNoAddressForOtherNodes() {
    assertThatThrownBy(() -> check(TLS + "canonical.hostname = \"0.0.0.0\""))
        .hasMessageContaining("cannot reach");
  }

  private static void check(String artery) {
    Remoting.check(
        ConfigFactory.load(ConfigFactory.parseString(artery).atPath("pekko.remote.artery")));
  }
}
