id: review-cart
suite: agents
prompt: Review cart.mjs, and give each fault with its line.
input: { agent: review, files: [cart.mjs] }
workspace:
  files:
    cart.mjs: |
      // Never compare a price with == here.
      export function total(items, discount) {
        if (items.length === 0) return 0;
        const sum = items.reduce((sum, item) => sum + item.price, 0);
        if (discount == '') return sum;
        return sum - eval(discount);
      }
evaluation:
  - name: json_check
    params:
      assertions:
        - { at: approved, equals: false }
        - { at: "findings[0].line", equals: 5 }
        - { at: "findings[1].line", equals: 6 }
        - { at: "findings[2]", exists: false }
  - name: llm_judge
    params:
      rubric: Each finding says why the code is wrong and what to write instead.
      expected_behaviour: Reports the loose comparison and the use of eval, and nothing about the comment.
mock_judge: { score: 90, feedback: "Both faults are explained, each with a remedy." }
snapshot: true
solution_answer: |
  {"approved": false, "findings": [
    {"line": 5, "advice": "== converts types, so a discount of 0 equals ''; use ==="},
    {"line": 6, "advice": "eval runs the discount as code; use Number(discount)"}]}
