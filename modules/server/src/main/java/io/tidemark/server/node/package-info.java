@NullMarked
package io.tidemark.server.node;

import org.jspecify.annotations.NullMarked;
