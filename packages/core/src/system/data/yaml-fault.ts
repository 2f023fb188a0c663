/** Why a text is not usable YAML. The message follows the name of the file. */
export class YamlFault extends Error {
  constructor(
    readonly offset: number,
    message: string,
    readonly fix?: string,
  ) {
    super(message);
  }
}

/** The text may be valid YAML, but exceeds one of bench's limits. */
export class YamlTooLarge extends YamlFault {}
