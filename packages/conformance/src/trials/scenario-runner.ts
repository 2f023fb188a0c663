import type { MockDialect, MockToolStep, NativeCall } from '@bench/core/spi';
import { type Observation, observe, type Scenario } from './observe.js';
import type { Subject } from './subject.js';

type Shared = (runner: ScenarioRunner) => Scenario;

/** Runs scenarios on one harness, and caches the results of those that several probes share. */
export class ScenarioRunner {
  private readonly shared = new Map<Shared, Promise<Observation>>();

  constructor(
    readonly subject: Subject,
    readonly dialect: MockDialect,
  ) {}

  /** Undefined when the script has no way to make this call on the harness. */
  nativeCall(step: MockToolStep): NativeCall | undefined {
    return this.dialect.call(step, { workspace: '/workspace', skillsDir: '/skills' });
  }

  launch(scenario: Scenario): Promise<Observation> {
    return observe(this.subject, this.dialect, scenario);
  }

  /** Runs a shared scenario the first time a probe asks for it, and reuses the result afterwards. */
  once(scenario: Shared): Promise<Observation> {
    const observation = this.shared.get(scenario) ?? this.launch(scenario(this));
    this.shared.set(scenario, observation);
    return observation;
  }
}
