/** By address, a promise that resolves when the last turn in line ends. */
const queues = new Map<string, Promise<void>>();

/**
 * Waits until no other trial of this process uses the address.
 * @returns a function that ends the turn
 */
export async function takeTurn(address: string): Promise<() => void> {
  const before = queues.get(address);
  let end = (): void => {};
  queues.set(
    address,
    new Promise((resolve) => {
      end = resolve;
    }),
  );
  await before;
  return end;
}
