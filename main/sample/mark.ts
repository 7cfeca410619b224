/** The column by which the sample's table of people says what it is. An import labels it synthetic, and stores no such column. */
export const SAMPLE_MARK = 'penumbra_synthetic';
