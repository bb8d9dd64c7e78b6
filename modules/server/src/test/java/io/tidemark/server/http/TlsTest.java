package io.tidemark.server.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tidemark.client.Endpoint;
import io.tidemark.client.TidemarkClient;
import io.tidemark.model.report.Member;
import io.tidemark.server.node.Node;
import io.tidemark.testing.TestPostgres;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Base64;
import java.util.Optional;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TlsTest {
  private static final String PASSWORD = "for-the-test";

  @TempDir static Path folder;
  private static TlsFiles own;
  private static TlsFiles other;

  @BeforeAll
  static void makeCertificates() throws Exception {
    own = selfSigned("own");
    other = selfSigned("other");
  }

  @Test
  void clientTalksOnlyToANodeThatItsAuthorityVouchesFor() {
    try (Node node = ServedNode.start(TestPostgres.shared().newDatabase(), Optional.of(own))) {
      assertThat(client(node, own).members()).map(Member::status).containsExactly("Up");
      assertThatThrownBy(() -> client(node, other).members()).hasMessageContaining("--ca-cert");
    }
  }

  @Test
  void filesThatDoNotFitAreRefusedAtTheStart() {
    assertThatThrownBy(() -> new TlsFiles(own.certificate(), other.key()).context())
        .hasMessageContaining("belongs to another certificate");
    assertThatThrownBy(() -> new TlsFiles(own.certificate(), own.certificate()).context())
        .hasMessageContaining("openssl pkey");
    assertThatThrownBy(() -> new TlsFiles(own.key(), own.key()).context())
        .hasMessageContaining("BEGIN CERTIFICATE");
  }

  private static TidemarkClient client(Node node, TlsFiles trusted) {
    return new TidemarkClient(
        new Endpoint(
            URI.create(node.url()), Optional.of(node.token()), Optional.of(trusted.certificate())));
  }

  private static TlsFiles selfSigned(String name)
      throws IOException, InterruptedException, GeneralSecurityException {
    Path file = folder.resolve(name + ".p12");
    Process keytool =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
                "-genkeypair",
                "-keyalg",
                "EC",
                "-alias",
                name,
                "-dname",
                "CN=" + name,
                "-ext",
                "san=ip:127.0.0.1",
                "-keystore",
                file.toString(),
                "-storepass",
                PASSWORD)
            .start();
    assertThat(keytool.waitFor()).isZero();
    KeyStore keys = KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
    return new TlsFiles(
        pem(name + ".crt", "CERTIFICATE", keys.getCertificate(name).getEncoded()),
        pem(name + ".key", "PRIVATE KEY", keys.getKey(name, PASSWORD.toCharArray()).getEncoded()));
  }

  private static Path pem(String file, String label, byte[] content) throws IOException {
    String text = Base64.getMimeEncoder().encodeToString(content);
    return Files.writeString(
        folder.resolve(file),
        "-----BEGIN %s-----\n%s\n-----END %s-----\n".formatted(label, text, label));
  }
}
