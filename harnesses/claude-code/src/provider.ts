import type { ModelProvider } from '@bench/core/spi';

export const ANTHROPIC: ModelProvider = {
  url: 'https://api.anthropic.com',
  urlVariable: 'ANTHROPIC_BASE_URL',
  clouds: {
    CLAUDE_CODE_USE_BEDROCK: [
      'bedrock-runtime.*-*-*.amazonaws.com',
      'bedrock.*-*-*.amazonaws.com',
      'sts.*-*-*.amazonaws.com',
      'sts.amazonaws.com',
    ],
    CLAUDE_CODE_USE_VERTEX: [
      'aiplatform.googleapis.com',
      '*-aiplatform.googleapis.com',
      'oauth2.googleapis.com',
      'sts.googleapis.com',
    ],
    CLAUDE_CODE_USE_FOUNDRY: ['*.services.ai.azure.com', 'login.microsoftonline.com'],
  },
};
