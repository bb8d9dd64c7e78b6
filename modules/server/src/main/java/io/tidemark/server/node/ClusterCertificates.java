package io.tidemark.server.node;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.postgres.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;

/**
 * The folder of PEM files with which the nodes of one cluster prove themselves to each other. The
 * files are named as in a Kubernetes TLS secret.
 */
public record ClusterCertificates(Path folder) {
  private static final String AUTHORITY = "ca.crt";
  private static final String CERTIFICATE = "tls.crt";
  private static final String KEY = "tls.key";
  private static final List<String> FILES = List.of(AUTHORITY, CERTIFICATE, KEY);
  private static final String DAYS = "3650";
  // The key store lives for a second, in a folder for the owner alone.
  private static final String PASSWORD = "temporary";

  /**
   * Makes an authority and one certificate for all nodes. The authority's key is thrown away, so
   * that nobody can make another.
   */
  public void make() {
    if (FILES.stream().map(folder::resolve).anyMatch(Files::exists)) {
      throw ErrorCode.INVALID.because(
          folder + " holds certificates already, which nodes may be using.", "Name a new folder.");
    }
    try {
      Folders.createPrivate(folder);
      Path scratch = Files.createTempDirectory(folder, "keys");
      try {
        make(scratch);
      } finally {
        Folders.delete(scratch);
      }
    } catch (IOException | GeneralSecurityException | InterruptedException e) {
      throw ErrorCode.INVALID.because(
          "Could not make the certificates in " + folder + ": " + e,
          "Name a folder that you can write to, and use a Java that has keytool.",
          e);
    }
  }

  /** The settings that make a node use these files. */
  Config settings() {
    for (String file : FILES) {
      if (!Files.isReadable(folder.resolve(file))) {
        throw ErrorCode.INVALID.because(
            "Cannot read " + folder.resolve(file) + ".",
            "Give --cluster-tls a folder that tidemark cluster certificates has made.");
      }
    }
    String engine = "ssl.rotating-keys-engine.";
    return ConfigFactory.parseMap(
            Map.of(
                "transport",
                "tls-tcp",
                "ssl.ssl-engine-provider",
                "org.apache.pekko.remote.artery.tcp.ssl.RotatingKeysSSLEngineProvider",
                engine + "secret-mount-point",
                folder.toAbsolutePath().toString()))
        .atPath("pekko.remote.artery");
  }

  private void make(Path scratch)
      throws IOException, GeneralSecurityException, InterruptedException {
    Path file = scratch.resolve("keys.p12");
    keyPair(file, "authority", "-ext", "bc:c=ca:true,pathlen:0", "-ext", "ku:c=keyCertSign");
    keyPair(file, "node", "-signer", "authority", "-ext", "eku=serverAuth,clientAuth");
    KeyStore keys = KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
    write(AUTHORITY, "CERTIFICATE", keys.getCertificate("authority").getEncoded());
    write(CERTIFICATE, "CERTIFICATE", keys.getCertificate("node").getEncoded());
    write(KEY, "PRIVATE KEY", keys.getKey("node", PASSWORD.toCharArray()).getEncoded());
  }

  private static void keyPair(Path keyStore, String name, String... options)
      throws IOException, InterruptedException {
    String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
    List<String> command = new ArrayList<>(List.of(keytool, "-genkeypair", "-alias", name));
    command.addAll(List.of("-keyalg", "RSA", "-keysize", "3072", "-dname", "CN=tidemark-" + name));
    // From yesterday on, for nodes whose clocks are behind.
    command.addAll(List.of("-startdate", "-1d", "-validity", DAYS));
    command.addAll(List.of("-keystore", keyStore.toString(), "-storepass", PASSWORD));
    command.addAll(List.of(options));
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.waitFor() != 0) {
      throw new IOException(output.strip());
    }
  }

  // A temporary file is for its owner alone from the start.
  private void write(String name, String label, byte[] der) throws IOException {
    String text = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(der);
    Path partial = Files.createTempFile(folder, name, null);
    Files.writeString(
        partial, "-----BEGIN %1$s-----\n%2$s\n-----END %1$s-----\n".formatted(label, text));
    Files.move(partial, folder.resolve(name));
  }
}
