package io.tidemark.extract.discover;

import io.tidemark.extract.database.SourceDatabase;
import io.tidemark.model.definition.FileFormat;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.TidemarkException;
import java.util.Optional;

/**
 * Proposes a configuration for a database or for files. It only reads, and needs no node.
 *
 * @param target a JDBC URL, or a file, a folder or a pattern of files
 * @param pattern chooses among a database's tables
 * @param deletesDdl asks for the SQL that records deleted keys, in place of a configuration
 */
public record Discovery(
    String target, Optional<String> pattern, boolean deletesDdl, FileFormat format) {
  /** Relative paths start at the working folder, and are printed in full. */
  public String text() {
    if (target.isBlank()) {
      throw ErrorCode.INVALID.because("There is nothing to look at.", "Give a JDBC URL or a file.");
    }
    return target.startsWith("jdbc:") ? ofDatabase() : ofFiles();
  }

  private String ofDatabase() {
    if (!format.equals(FileFormat.DETECTED)) {
      throw ErrorCode.INVALID.because(
          "A separator, decimal sign, date format or encoding describes files.",
          "Leave it out for a database.");
    }
    Address address = new Address(target);
    try (SourceDatabase database = new SourceDatabase(address.login())) {
      Inventory inventory = Inventory.of(database, pattern);
      return deletesDdl
          ? DeletesDdl.of(inventory, pattern.isPresent())
          : TableProposals.text(address, inventory);
    } catch (TidemarkException e) {
      throw address.withoutSecrets(e.problem()).exception();
    }
  }

  private String ofFiles() {
    if (target.contains("://")) {
      throw ErrorCode.INVALID.because(
          "This is not a JDBC URL.",
          "Write it as in \"jdbc:postgresql://db.example.com:5432/erp?user=reader&password=...\".");
    } else if (pattern.isPresent() || deletesDdl) {
      throw ErrorCode.INVALID.because(
          "A pattern of tables, and the SQL for deletes, need a JDBC URL.",
          "For several files, give one pattern in quotes, as in \"inbox/*.csv\".");
    }
    return FileProposal.text(target, format);
  }
}
