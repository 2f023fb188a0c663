import { counted, someOf } from '@bench/core/figures';
import type { PlannedArm, SettingValue } from '@bench/core/records';
import type { PlanOutline } from '@bench/runner';
import { oneLine, settingValue, table } from '../terminal/format.js';
import { type Colors, paragraphs } from '../terminal/output.js';

const VALUES_SHOWN = 4;

export const SCRIPTED_NOTICE = 'The model is scripted (--mock-llm): these results say nothing about any real model.';

/** Such as `skills-ab: 5 tasks × 2 arms × 3 trials = 30 trials`. */
export function planHeadline({ experiment, tasks, arms, trials }: PlanOutline): string {
  const factors = [counted(tasks.length, 'task'), counted(arms.length, 'arm'), counted(trials, 'trial')];
  const total = counted(tasks.length * arms.length * trials, 'trial');
  return `${experiment ? `${oneLine(experiment)}: ` : ''}${factors.join(' × ')} = ${total}`;
}

export function planView(outline: PlanOutline, colors: Colors): string[] {
  return paragraphs(
    [colors.bold(planHeadline(outline))],
    matrix(outline, colors),
    ...outline.arms.map((arm) => armSettings(arm, outline.tasks.length, colors)),
  );
}

function matrix({ tasks, arms, trials }: PlanOutline, { dim }: Colors): string[] {
  const header = ['task', 'suite', ...arms.map((arm) => arm.id)].map(dim);
  const rows = tasks.map((task) => [task.id, oneLine(task.suite ?? '-'), ...arms.map(() => String(trials))]);
  return table([header, ...rows], { right: (column) => column > 1 });
}

function armSettings({ id, settings }: PlannedArm, taskCount: number, { bold, dim }: Colors): string[] {
  const source = ({ layer, tasks }: SettingValue) => dim(oneLine(tasks ? `${layer}, for ${someOf(tasks)}` : layer));
  const rows = Object.entries(settings).flatMap(([key, values]) => {
    const lines = values.slice(0, VALUES_SHOWN).map((setting) => [settingValue(setting.value), source(setting)]);
    const hidden = values.length - VALUES_SHOWN;
    if (hidden > 0) lines.push([dim('…'), dim(`${counted(hidden, 'more value')}; --json has them all`)]);
    const unset = values.reduce((left, { tasks }) => left - (tasks?.length ?? taskCount), taskCount);
    if (unset > 0) lines.push([dim('unset'), dim(`for ${counted(unset, 'other task')}`)]);
    return lines.map((line, index) => [index === 0 ? oneLine(key) : '', ...line]);
  });
  return [bold(`Arm ${id}`), ...table(rows, { indent: 2 })];
}
