package io.tidemark.server.http;

import io.tidemark.client.Certificates;
import io.tidemark.model.error.ErrorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.Certificate;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/**
 * The PEM files for HTTPS.
 *
 * @param certificate the node's certificate, followed by its intermediate ones
 * @param key its private key, as unencrypted PKCS #8
 */
public record TlsFiles(Path certificate, Path key) {
  private static final Pattern KEY =
      Pattern.compile("-----BEGIN PRIVATE KEY-----([^-]+)-----END PRIVATE KEY-----");

  SSLContext context() {
    Certificate[] chain = Certificates.read(certificate).toArray(Certificate[]::new);
    try {
      PrivateKey secret = privateKey(chain[0].getPublicKey().getAlgorithm());
      checkPair(chain[0], secret);
      char[] noPassword = {};
      KeyStore keys = KeyStore.getInstance("JKS");
      keys.load(null, null);
      keys.setKeyEntry("node", secret, noPassword, chain);
      KeyManagerFactory factory =
          KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
      factory.init(keys, noPassword);
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(factory.getKeyManagers(), null, null);
      return context;
    } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
      throw ErrorCode.INVALID.because(
          "Could not use " + key + " as the key of " + certificate + ": " + e.getMessage(),
          "Give --tls-key the certificate's private key in PEM form.",
          e);
    }
  }

  private PrivateKey privateKey(String algorithm) throws IOException, GeneralSecurityException {
    Matcher pem = KEY.matcher(Files.readString(key));
    if (!pem.find()) {
      throw ErrorCode.INVALID.because(
          key + " holds no unencrypted PKCS #8 key (\"BEGIN PRIVATE KEY\").",
          "Convert it: openssl pkey -in OLD.pem -out NEW.pem");
    }
    byte[] encoded = Base64.getMimeDecoder().decode(pem.group(1));
    return KeyFactory.getInstance(algorithm).generatePrivate(new PKCS8EncodedKeySpec(encoded));
  }

  // With another certificate's key the node would start, and then fail every handshake.
  private static void checkPair(Certificate own, PrivateKey secret)
      throws GeneralSecurityException {
    Signature signature =
        Signature.getInstance(
            switch (secret.getAlgorithm()) {
              case "RSA" -> "SHA256withRSA";
              case "EC" -> "SHA256withECDSA";
              default -> secret.getAlgorithm();
            });
    signature.initSign(secret);
    byte[] signed = signature.sign();
    signature.initVerify(own.getPublicKey());
    if (!signature.verify(signed)) {
      throw new GeneralSecurityException("it belongs to another certificate.");
    }
  }
}
