@NullMarked
package io.tidemark.server.http.routes;

import org.jspecify.annotations.NullMarked;
