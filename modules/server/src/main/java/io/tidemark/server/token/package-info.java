@NullMarked
package io.tidemark.server.token;

import org.jspecify.annotations.NullMarked;
