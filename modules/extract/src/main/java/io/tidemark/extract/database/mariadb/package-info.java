@NullMarked
package io.tidemark.extract.database.mariadb;

import org.jspecify.annotations.NullMarked;
