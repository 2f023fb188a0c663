id: scaffold-package
suite: agents
prompt: Start an ES module package called money, whose index.mjs exports stubs of add and format.
input: { agent: scaffold, name: money, functions: [add, format] }
evaluation:
  - { name: syntax_check }
  - name: json_check
    params:
      path: package.json
      assertions:
        - { at: name, equals: money }
        - { at: type, equals: module }
  - name: command
    params: { run: [node, --input-type=module, --eval, "import { add, format } from 'money';"] }
snapshot: true
solution: scaffold
