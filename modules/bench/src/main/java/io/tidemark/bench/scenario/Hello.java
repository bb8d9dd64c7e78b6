package io.tidemark.bench.scenario;

/** The yardstick for the start of a command. */
public final class Hello {
  private Hello() {}

  public static void main(String[] arguments) {
    System.out.println("Hello");
  }
}
