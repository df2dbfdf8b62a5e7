import type { ComponentChildren } from 'preact';
import type { Place } from '../../../../destinations/destination.ts';
import { Select } from '../../../ui/fields.tsx';

interface PlacePickerProps<Kind extends Place> {
  label: string;
  hint?: string | undefined;
  /** What choosing nothing means. */
  none: string;
  places: Kind[];
  value: Kind | null;
  onChange(place: Kind | null): void;
  describe?(place: Kind): string;
}

/** The chosen place stays on the list while the service is down or a search leaves it out. */
export function PlacePicker<Kind extends Place>(props: PlacePickerProps<Kind>): ComponentChildren {
  const { value, describe = ({ title }) => title } = props;
  const places = value && !props.places.some(({ id }) => id === value.id) ? [value, ...props.places] : props.places;
  return (
    <Select
      label={props.label}
      name="place"
      hint={props.hint}
      value={value?.id ?? ''}
      choices={[
        { value: '', label: props.none },
        ...places.map((place) => ({ value: place.id, label: describe(place) })),
      ]}
      onChange={(id) => props.onChange(places.find((place) => place.id === id) ?? null)}
    />
  );
}
