const STOCK = [
  { name: 'hinges', count: 2 },
  { name: 'screws', count: 400 },
  { name: 'varnish', count: 1 },
  { name: 'lead paint', count: 3, retired: true },
];

export async function stock({ serverUrl }) {
  const response = await fetch(`${serverUrl}/items`, { method: 'PUT', body: JSON.stringify(STOCK) });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
}
