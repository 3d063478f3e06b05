package org.philog.ir.text;

import java.util.List;
import org.philog.ir.ParallelLoop;

/** Parses a module's function bodies on all cores. Of several faults it throws the first. */
final class Bodies extends ParallelLoop {
  private final Reading reading;
  private final List<BodyParser.Body> bodies;

  Bodies(Reading reading, List<BodyParser.Body> bodies) {
    super(bodies.size());
    this.reading = reading;
    this.bodies = bodies;
  }

  @Override
  protected Worker newWorker() {
    BodyParser parser = new BodyParser(new ValueParser(reading));
    return new Worker() {
      @Override
      public void work(int job) {
        parser.parse(bodies.get(job));
      }
    };
  }
}
