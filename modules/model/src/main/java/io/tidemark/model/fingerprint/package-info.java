@NullMarked
package io.tidemark.model.fingerprint;

import org.jspecify.annotations.NullMarked;
